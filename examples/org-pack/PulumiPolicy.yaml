runtime: nodejs
description: An organization's own pack, built from gkeonprem-policy.
