description: The preset als through its gaits, stances and rotation modes.
extends: _predicted.yaml
duration: 10s

movement: als

players:
  hero:
    inputs:
      - {at: 0s, move: [1, 0], press: walk}
      - {at: 1s, release: walk}
      - {at: 2s, press: sprint}
      - {at: 4s, press: aim, look: 90}
      - {at: 5s, release: aim, press: crouch}
      - {at: 6s, tap: jump}                     # stands up
      - {at: 7s, tap: jump}
      - {at: 8s, move: [0, 0]}
  watcher: {spectator: true}

expect:
  - players.hero.motion.max_speed == 650
  - players.hero.motion.max_z > 90
  - state_lag.changes >= 9
