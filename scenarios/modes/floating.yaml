description: A pawn with no gravity slides along a wall.
extends: _predicted.yaml
duration: 6s

movement: {model: floating}

level:
  floor: false
  shapes: [{type: box, min: [1000, -9000, -9000], max: [1100, 9000, 9000]}]

players:
  hero:
    inputs: [{at: 0s, stick: [1, 0], look: {yaw: 30, pitch: 20}}, {at: 4s, stick: [0, 0]}]
  watcher: {spectator: true}

expect:
  - players.hero.motion.max_speed > 1100
  - players.hero.motion.final_x <= 966
  - players.hero.motion.final_z > 500
