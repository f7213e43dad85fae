#include <benchmark/benchmark.h>
#include <ns3/error-model.h>
#include <ns3/inet-socket-address.h>
#include <ns3/internet-stack-helper.h>
#include <ns3/ipv4-address-helper.h>
#include <ns3/point-to-point-helper.h>
#include <ns3/pointer.h>
#include <ns3/random-variable-stream.h>
#include <ns3/simulator.h>
#include <ns3/socket.h>
#include <ns3/string.h>
#include <ns3/udp-socket-factory.h>

#include <array>
#include <cmath>

namespace lagbench::bench {
namespace {

constexpr int kBatch = 3600;
constexpr double kLoss = 0.02;
constexpr std::uint16_t kPort = 7777;

/// Two simulated hosts and UDP between them. ns-3's channel has no jitter, so each packet waits before it is sent.
class Ns3Link {
 public:
  Ns3Link() {
    hosts_.Create(2);
    ns3::PointToPointHelper wire;
    wire.SetDeviceAttribute("DataRate", ns3::StringValue("1Gbps"));
    wire.SetChannelAttribute("Delay", ns3::StringValue("30ms"));
    const ns3::NetDeviceContainer devices = wire.Install(hosts_);

    const auto losses = ns3::CreateObject<ns3::RateErrorModel>();
    losses->SetUnit(ns3::RateErrorModel::ERROR_UNIT_PACKET);
    losses->SetRate(kLoss);
    devices.Get(1)->SetAttribute("ReceiveErrorModel", ns3::PointerValue(losses));

    ns3::InternetStackHelper().Install(hosts_);
    const auto addresses = ns3::Ipv4AddressHelper("10.0.0.0", "255.255.255.0").Assign(devices);
    const ns3::InetSocketAddress destination(addresses.GetAddress(1), kPort);
    receiver_ = ns3::Socket::CreateSocket(hosts_.Get(1), ns3::UdpSocketFactory::GetTypeId());
    receiver_->Bind(destination);
    receiver_->SetRecvCallback(ns3::MakeCallback(&Ns3Link::receive, this));
    sender_ = ns3::Socket::CreateSocket(hosts_.Get(0), ns3::UdpSocketFactory::GetTypeId());
    sender_->Connect(destination);
  }

  ~Ns3Link() { ns3::Simulator::Destroy(); }

  void carry(int packets) {
    frame(packets);
    ns3::Simulator::Run();
  }

  double delivered = 0;

 private:
  void frame(int left) {
    ns3::Simulator::Schedule(ns3::MicroSeconds(jitter_->GetInteger(0, 30'000)), &Ns3Link::send, this);
    if (left > 1) ns3::Simulator::Schedule(ns3::MicroSeconds(16'667), &Ns3Link::frame, this, left - 1);
  }

  void send() { sender_->Send(ns3::Create<ns3::Packet>(payload_.data(), payload_.size())); }

  void receive(ns3::Ptr<ns3::Socket> socket) {
    while (socket->Recv()) ++delivered;
  }

  ns3::NodeContainer hosts_;
  ns3::Ptr<ns3::Socket> sender_;
  ns3::Ptr<ns3::Socket> receiver_;
  ns3::Ptr<ns3::UniformRandomVariable> jitter_ = ns3::CreateObject<ns3::UniformRandomVariable>();
  std::array<std::uint8_t, 32> payload_{};
};

void ns3_packet(benchmark::State& timer) {
  Ns3Link link;
  while (timer.KeepRunningBatch(kBatch)) link.carry(kBatch);
  const double share = link.delivered / static_cast<double>(timer.iterations());
  timer.counters["delivered"] = share;
  if (std::abs(share - (1 - kLoss)) > kLoss / 2) timer.SkipWithError("the link did not lose its share");
}

BENCHMARK(ns3_packet);

}  // namespace
}  // namespace lagbench::bench
