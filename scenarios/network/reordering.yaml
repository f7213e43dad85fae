description: Jitter that reorders packets acts as loss, because late moves are discarded.
duration: 30s

network: {delay: 100ms, jitter: 50ms}

netcode: {resend_important: false}              # so that every discarded move is a late one

players:
  runner: {bot: wander}

expect: [link.up.lost == 0, players.runner.motion.distance_cm > 8000]

variants:
  reordered:
    network: {keep_order: false}
    expect: [link.up.reordered > 300, moves.discarded > 300, rubber_band.count > 0]
  in-order:
    expect: [link.up.reordered == 0, moves.discarded == 0, corrections.detected == 0]

exact: true
