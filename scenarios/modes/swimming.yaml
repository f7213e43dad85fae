description: Off a quay into water, a dive, and out again at the far bank.
extends: _predicted.yaml
duration: 16s

movement: {buoyancy: 1.2}

level:
  shapes:
    - {type: box, min: [-500, -500, 0], max: [200, 500, 520]}
    - {type: water, min: [200, -500, 0], max: [1500, 500, 500], fluid_friction: 4}
    - {type: box, min: [1500, -500, 0], max: [9000, 500, 520]}

players:
  hero:
    spawn: [0, 0, 520]
    inputs:
      - {at: 0s, stick: [1, 0]}
      - {at: 2s, look: {pitch: -40}}
      - {at: 3s, look: {pitch: 40}}
  watcher: {spectator: true}

expect:
  - players.hero.motion.mode_s.swimming > 3.3      # some 1000 cm at 300 cm/s
  - players.hero.motion.final_x > 2000
  - players.hero.motion.final_z > 520
