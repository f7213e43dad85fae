description: A sprint that only the client knows about pulls the player back.
duration: 6s

network: {delay: 50ms, jitter: 10ms, loss: 2%}

abilities:
  sprint: {speed: 900, sync: client-only}

players:
  runner:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 1s, press: sprint}
      - {at: 3s, release: sprint}
      - {at: 4s, move: [0, 0]}
  watcher: {spectator: true}

expect:
  - corrections.applied > 0
  - rubber_band.backward_cm > 200
  - players.runner.desync.final_cm <= 1.8


exact: true
