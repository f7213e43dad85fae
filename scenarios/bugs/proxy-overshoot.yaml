description: A remote player stops, and its proxy runs past and slides back.
duration: 6s
network: {rtt: 100ms}
server: {replication_rate: 10}

players:
  runner: {inputs: [{at: 0s, move: [1, 0], every: 2s}, {at: 1s, move: [0, 0], every: 2s}]}
  watcher: {spectator: true}

expect: [players.runner.motion.final_x > 1400]

variants:
  broken: {expect: [proxy.backward_cm > 10]}
  mended:
    netcode: {smoothing: interpolated, interpolation_delay: 150ms}
    expect: [proxy.backward_cm < 0.1, proxy.off_path_max_cm < 0.1, proxy.lag_ms > 190]

exact: true
