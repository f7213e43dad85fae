description: A long fall, a dash in the air, and a parachute.
extends: _predicted.yaml
duration: 12s

players:
  hero:
    spawn: [0, 0, 4000]
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, tap: dash}
      - {at: 2s, tap: parachute}
  watcher: {spectator: true}

expect:
  - abilities.dash.activations == 1
  - players.hero.motion.mode_s.parachute > 3
  - players.hero.motion.final_z < 3
