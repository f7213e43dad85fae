description: The benchmark arena, a 20 m room with a ramp, a landing and stairs.
duration: 60s

network: {delay: 45ms, jitter: 15ms, loss: 2%}

level:
  shapes:
    - {type: box, min: [1000, -1050, 0], max: [1050, 1050, 400]}
    - {type: box, min: [-1050, -1050, 0], max: [-1000, 1050, 400]}
    - {type: box, min: [-1050, 1000, 0], max: [1050, 1050, 400]}
    - {type: box, min: [-1050, -1050, 0], max: [1050, -1000, 400]}
    - {type: ramp, from: [-375, -600, 0], to: [-100, -600, 100], width: 400}
    - {type: box, min: [-100, -800, 0], max: [100, -400, 100]}
    - {type: stairs, from: [260, -600, 0], to: [100, -600, 80], width: 400, steps: 4}

players:
  runner:
    spawn: [-700, -600, 0]
    bot:
      kind: patrol
      reach: 60
      points: [[700, -600], [1000, -300], [1000, 700], [0, 600], [700, -600],
               [-700, -600], [-1000, 0], [-1000, 700], [-600, 0], [-700, -600]]
  watcher: {spawn: [0, 0, 0]}
expect:
  - players.runner.motion.distance_cm > 30000
  - players.runner.motion.max_z > 102           # it crossed the landing
  - link.up.lost > 0
  - rubber_band.max_cm < 10

exact: true
