description: Hopping while strafing and turning takes the player past the running speed, and the server agrees.
duration: 4s
network: wifi
movement:
  model: arena
  arena: {run_speed: 800}
players:
  hopper:
    inputs: strafe.csv
  watcher: {spectator: true}
expect:
  - players.hopper.motion.max_speed > 900
  - rubber_band.max_cm < 30
