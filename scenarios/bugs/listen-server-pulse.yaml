description: The host sees a client move only when a packet arrives, so its drawn speed pulses.
duration: 6s
network: {rtt: 100ms}
server: {listen: host}

players:
  host: {frame_rate: 240}
  runner: {frame_rate: 240, inputs: [{at: 0s, move: [1, 0]}]}

expect: [corrections.detected == 0, players.runner.motion.final_x > 3000]

# The start from rest alone makes a ripple of about 0.14.
variants:
  broken: {netcode: {send_rate: 20}, expect: [players.runner.proxy.speed_ripple > 0.3]}
  mended: {netcode: {send_rate: 240}, expect: [players.runner.proxy.speed_ripple < 0.2]}

exact: true
