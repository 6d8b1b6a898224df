runtime: nodejs
description: Checks Google Distributed Cloud (gkeonprem) clusters and node pools before they are created.
