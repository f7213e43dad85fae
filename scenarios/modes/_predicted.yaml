# What is predicted needs no correction, at a second's round trip and at any frame rate.
network: {rtt: 1000ms}

variants:
  30fps:
    players: {hero: {frame_rate: 30}}
    expect: [corrections.detected == 0, desync.max_cm < 0.02]
  240fps:
    players: {hero: {frame_rate: 240}}
    expect: [corrections.detected == 0, desync.max_cm < 0.02]

exact: true
