description: Up a ladder, and then up a wall.
extends: _predicted.yaml
duration: 12s

level:
  shapes:
    - {type: ladder, min: [290, -40, 0], max: [300, 40, 400]}
    - {type: box, min: [300, -500, 0], max: [900, 500, 400]}
    - {type: box, min: [900, -500, 0], max: [9000, 500, 700]}

players:
  hero:
    inputs: [{at: 0s, move: [1, 0]}, {at: 5s, press: climb}]
  watcher: {spectator: true}

expect:
  - players.hero.motion.mode_s.ladder > 1.9     # 400 cm at 200 cm/s
  - players.hero.motion.mode_s.climb > 1.9      # 300 cm at 150 cm/s
  - players.hero.motion.final_z > 700
