description: One player finds its way onto the balcony, while a bot and two characters of the server's roam.
extends: _courtyard.yaml
duration: 20s

players:
  runner:
    spawn: [-200, -200, 0]
    inputs: [{at: 0s, go_to: [1000, 0, 200]}]
  roamer: {spawn: [-900, -700, 0], bot: roam}
  guards: {count: 2, spawn: [500, 0, 0], server_controlled: true, bot: {kind: roam, strength: 0.5}}

expect:
  - corrections.detected == 0
  - players.runner.motion.final_x > 990
  - players.runner.motion.final_z > 200
  - players.roamer.motion.distance_cm > 6000
  - players.guards-1.motion.distance_cm > 3000
  - players.guards-1.moves.predicted == 0
  - players.guards-1.proxy.lag_ms > 50
