description: Onto a low ledge from the ground, and onto a high one from a jump.
extends: _predicted.yaml
duration: 9s

level:
  shapes:
    - {type: box, min: [300, -500, 0], max: [900, 500, 100]}
    - {type: box, min: [900, -500, 0], max: [9000, 500, 300]}

players:
  hero:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, tap: mantle}
      - {at: 4s, tap: jump}
      - {at: 4.3s, tap: mantle}
  watcher: {spectator: true}

expect: [abilities.mantle.activations == 2, players.hero.motion.final_z > 300]
