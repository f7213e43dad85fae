description: A player goes limp and gets up again, while the server and a watcher pull their ragdolls after its own.
duration: 8s
network: {rtt: 100ms}

players:
  watcher: {spectator: true}

expect: [abilities.ragdoll.activations == 1, players.runner.motion.mode_s.ragdoll > 1.9, players.runner.motion.final_z < 3, desync.final_cm <= 1.8]

variants:
  by-key:
    players: {runner: {inputs: [{at: 0s, move: [1, 0]}, {at: 1s, tap: ragdoll}, {at: 5s, move: [0, 0]}]}}
    expect: [players.runner.motion.final_x > 1400]
  by-landing:
    abilities: {ragdoll: {landing_speed: 1000}}
    players: {runner: {spawn: [0, 0, 800]}}
