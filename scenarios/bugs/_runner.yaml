# One player runs along X for six seconds, and then rests so that the peers can agree.
duration: 8s

network: {delay: 60ms}

players:
  runner:
    inputs: [{at: 0s, move: [1, 0]}, {at: 6s, move: [0, 0]}]
