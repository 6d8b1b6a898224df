name: fleet
runtime: nodejs
description: Two Google Distributed Cloud sites. Set `faulty` to true for the twin that the pack blocks.
