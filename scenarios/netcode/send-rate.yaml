description: Sending a third as often saves most of the upload, and costs others a little lag.
duration: 20s

network: {delay: 40ms}

players:
  runner: {frame_rate: 120, bot: patrol}
  watcher: {spectator: true}

gate: [link.up.*_per_s, moves.combined, corrections.*, proxy.*]

expect: [players.runner.motion.distance_cm > 9000, corrections.detected == 0]

variants:
  60hz: {netcode: {send_rate: 60}, expect: [link.up.packets_per_s >= 60]}
  20hz: {netcode: {send_rate: 20}, expect: [link.up.packets_per_s < 23]}

exact: true
