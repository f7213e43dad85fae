description: Uneven frames, hitches and a drifting clock need no correction, since each move carries its own time.
duration: 10s
network: {rtt: 100ms}
server: {tick_jitter: 10ms}

players:
  runner: {frame_jitter: 25ms, clock_rate: 1.01, bot: wander}
  watcher: {spectator: true}

events:
  - {at: 3s, do: hitch, player: runner, for: 100ms}
  - {at: 6s, do: hitch, for: 400ms}

expect: [corrections.detected == 0, moves.predicted < 590, players.runner.motion.distance_cm > 3000]
exact: true
