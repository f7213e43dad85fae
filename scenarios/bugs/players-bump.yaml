description: Two players walk into each other, and each collides with an old copy of the other.
duration: 5s
network: {rtt: 150ms}

players:
  west: {spawn: [-600, 0, 0], inputs: [{at: 0.5s, move: [1, 0]}, {at: 3s, move: [0, 0]}]}
  east: {spawn: [600, 10, 0], inputs: [{at: 0.5s, move: [-1, 0]}, {at: 3s, move: [0, 0]}]}

expect: [players.west.motion.distance_cm > 500, players.east.motion.distance_cm > 500, desync.final_cm <= 1.8]

variants:
  broken:
    level: {players_collide: true}
    expect: [players.west.rubber_band.max_cm > 10, players.east.rubber_band.max_cm > 10]
  mended: {expect: [corrections.detected == 0]}

exact: true
