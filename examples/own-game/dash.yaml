description: The game's own dash, once a second on Wi-Fi.
duration: 10s
network: wifi
players:
  hero:
    inputs:
      - {at: 0s, move: [1, 0]}
      - {at: 500ms, tap: my_dash, every: 1s}
expect:
  - abilities.my_dash.activations == 10
  - rubber_band.count == 0
