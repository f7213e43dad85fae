description: The server alone stuns the player, who runs on and is then pulled back.
extends: _runner.yaml

events: [{at: 2s, do: ignore-input, for: 1s}]

expect: [players.runner.motion.final_x < 3100, rubber_band.backward_cm > 300]

variants:
  broken: {expect: [rubber_band.max_cm > 35]}
  mended: {netcode: {owner_smoothing: 150ms}, expect: [rubber_band.max_cm < 15]}

exact: true
