#!/usr/bin/env bash
# slow_link.sh RANKS RATE COMMAND...
# Runs an Open MPI 4 program over TCP, with each rank in a network namespace whose link sends at RATE, such as 200mbit.
# It needs root, and changes nothing outside its own namespaces.
set -euo pipefail

if [[ $1 == 10.7.0.* ]]; then # Open MPI is using this script as its ssh
  host=$1
  shift
  exec ip netns exec "$host" unshare --uts bash -c "hostname node${host##*.}; $*"
fi
[[ ${SLOW_LINK_ISOLATED-} ]] || SLOW_LINK_ISOLATED=1 exec unshare --net --mount "$0" "$@"

ranks=$1 rate=$2 hosts=
shift 2
mkdir -p /run/netns
mount -t tmpfs none /run/netns
ip link set lo up
ip link add switch up type bridge
ip address add 10.7.0.254/24 dev switch
for number in $(seq "$ranks"); do
  host=10.7.0.$number
  hosts+=${hosts:+,}$host
  ip netns add "$host"
  ip link add "port$number" mtu 9000 up master switch type veth peer name card mtu 9000 netns "$host"
  ip -n "$host" address add "$host/24" dev card
  ip -n "$host" link set card up
  ip -n "$host" link set lo up
  # BBR probes by slowing down, which makes short runs erratic.
  ip netns exec "$host" sysctl -qw net.ipv4.tcp_congestion_control=reno
  tc -n "$host" qdisc add dev card root tbf rate "$rate" burst 128kb latency 100ms
done
# shellcheck disable=SC2016  # each rank expands it
mpiexec --allow-run-as-root --host "$hosts" -n "$ranks" --bind-to none --mca plm_rsh_agent "$(realpath "$0")" \
  --mca plm_rsh_no_tree_spawn 1 --mca pml ob1 --mca btl tcp,self --mca mpi_yield_when_idle 1 \
  bash -c 'exec taskset -c $((OMPI_COMM_WORLD_RANK % $(nproc))) "$@"' - "$@"
