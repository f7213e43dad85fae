description: A correction puts the player where the server was, a whole round trip ago.
extends: _runner.yaml

events: [{at: 2s, do: outage, direction: up, for: 150ms}]

expect: [link.up.lost == 9, desync.final_cm <= 1.8]

variants:
  broken: {netcode: {replay: false}, expect: [rubber_band.max_cm > 90]}
  mended: {expect: [rubber_band.count == 1, rubber_band.max_cm < 26]}

exact: true
