description: The peers' speeds differ and checks are off, so they end metres apart with no correction.
extends: _runner.yaml

events: [{at: 0s, do: set, movement: {max_walk_speed: 500}}]

expect: [players.runner.motion.max_speed == 500]

variants:
  broken: {netcode: {check_errors: false}, expect: [corrections.detected == 0, desync.final_cm > 500]}
  mended: {expect: [corrections.applied > 0, desync.final_cm <= 1.8]}

exact: true
