description: A rider's position is sent in the world, where each peer has the platform somewhere else.
duration: 8s
network: {rtt: 150ms}

level:
  shapes:
    - {type: platform, min: [-600, -600, 100], max: [600, 600, 120], velocity: [200, 0, 0], yaw_rate: 30}

players:
  runner: {spawn: [300, 0, 120], bot: {kind: circle, strength: 0.3}}

expect: [players.runner.motion.final_x > 900, players.runner.motion.final_z > 120]

variants:
  broken: {netcode: {base_relative: false}, expect: [rubber_band.count > 10]}
  mended: {expect: [corrections.detected == 0]}

exact: true
