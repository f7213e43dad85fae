description: Four wandering players under each netcode, both at 60 moves a second.
duration: 30s
network: {delay: 50ms, jitter: 10ms, loss: 10%, loss_burst: 3}
server: {tick_rate: 60}

players:
  bots: {count: 4, frame_rate: 60, bot: {kind: wander, jump_chance: 30%}}

gate: [corrections.*, desync.*, rubber_band.*, input.*]

variants:
  timestamped: {}
  resending: {netcode: {resend_moves: 8}}
  fixed-tick: {netcode: fixed-tick}
  deep-buffer: {netcode: {model: fixed-tick, input_buffer: 6}}

exact: true
