description: Resending the oldest important move saves a jump whose packet was lost.
duration: 3s

network: {delay: 50ms}

players:
  runner:
    phase: 0ms
    inputs: [{at: 1s, tap: jump}]

events: [{at: 1s, do: drop, direction: up, count: 2}]

expect: [link.up.lost == 2]

variants:
  broken:
    netcode: {resend_important: false}
    expect: [players.runner.motion.max_z < 3, rubber_band.max_cm > 40]
  mended:
    expect: [players.runner.motion.max_z > 92, corrections.detected == 0]

exact: true
