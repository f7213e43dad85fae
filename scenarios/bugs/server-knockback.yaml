description: A knockback that only the server applies arrives as a pop one round trip long.
extends: _runner.yaml

events: [{at: 2s, do: launch, velocity: [-600, 0, 400], override_xy: true}]

expect: [players.runner.motion.max_z > 80, desync.final_cm <= 1.8]

variants:
  broken: {expect: [rubber_band.max_cm > 120]}
  mended: {netcode: {owner_smoothing: 150ms}, expect: [rubber_band.max_cm < 30]}

exact: true
