description: How each kind of smoothing shows a steady runner over a jittery link.
duration: 20s

network: {delay: 60ms, jitter: 30ms}

players:
  runner: {inputs: [{at: 0s, move: [1, 0]}]}
  watcher: {spectator: true, frame_rate: 144}

expect: [players.runner.motion.final_x > 11000, corrections.detected == 0]

variants:
  disabled:
    netcode: {smoothing: disabled}
    expect: [proxy.backward_cm > 2000, proxy.speed_ripple > 1]
  linear:
    netcode: {smoothing: linear}
    expect: [proxy.backward_cm < 1000, proxy.speed_ripple < 1]
  exponential:
    netcode: {smoothing: exponential}
    expect: [proxy.backward_cm < 10, proxy.speed_ripple < 0.3]

exact: true
