description: The same course, with Bullet's convex sweep computing the contacts.
extends: _course.yaml

level: {collision: bullet}

# Bullet's results differ a little between its builds, so this golden pins no digest.
tolerance:
  players.runner.motion.*: 0.5
