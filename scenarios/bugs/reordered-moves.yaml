description: No packet is lost, yet the server discards each move that a later one overtook.
duration: 20s
network: {rtt: 200ms, jitter: 50ms, keep_order: false}

players:
  runner: {bot: {kind: wander, period: 500ms}}

expect: [link.up.lost == 0, link.up.reordered > 300, moves.discarded > 300]

variants:
  broken: {expect: [rubber_band.count > 10]}
  mended: {netcode: {resend_moves: 8}, expect: [corrections.detected == 0]}

exact: true
