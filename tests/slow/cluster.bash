# A one-node Slurm in a scratch folder, on loopback, run as whoever runs the tests.

start_cluster() {
  local dir=$1 port=$((20000 + $$ % 5000 * 2))
  PATH=$PATH:/usr/sbin
  unset "${!SLURM_@}" "${!SBATCH_@}"
  export SLURM_CONF=$dir/slurm.conf
  mkdir "$dir"/{state,spool}
  echo CgroupPlugin=cgroup/v1 >"$dir/cgroup.conf"
  printf 'Name=gpu Type=made_up File=%s\n' /dev/null /dev/zero >"$dir/gres.conf"
  cat >"$SLURM_CONF" <<CONF
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$dir/munge.socket,cred_expire=5
StateSaveLocation=$dir/state
SlurmdSpoolDir=$dir/spool
SlurmctldPidFile=$dir/slurmctld.pid
SlurmdPidFile=$dir/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
JobAcctGatherType=jobacct_gather/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU_Memory
DefMemPerCPU=200
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_interval=1
MaxArraySize=3
ReturnToService=2
GresTypes=gpu
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2 RealMemory=1000 Gres=gpu:made_up:2
PartitionName=main Nodes=localhost Default=YES
PartitionName=capped Nodes=localhost MaxMemPerNode=600
PartitionName=roomy Nodes=localhost MaxMemPerNode=2000
PartitionName=percpu Nodes=localhost MaxMemPerCPU=300
CONF
  daemon() {
    "$@" >"$dir/$1.log" 2>&1 3>&- &
    echo $! >>"$dir/daemons"
  }
  mungekey --create --keyfile "$dir/munge.key"
  daemon munged --foreground --force --key-file "$dir/munge.key" --socket "$dir/munge.socket" \
    --pid-file "$dir/munge.pid" --seed-file "$dir/munge.seed"
  eventually test -S "$dir/munge.socket"
  daemon slurmctld -D
  daemon slurmd -D -N localhost
  eventually node_is_idle
}

node_is_idle() { [[ $(sinfo --partition=main --noheader --format=%T 2>/dev/null) == idle ]]; }

queue_is_empty() { [[ -z $(squeue --noheader) ]]; }

cancel_jobs() {
  scancel --me
  eventually queue_is_empty
}

has_ended() { [[ $(ps -o stat= -p "$1") != [^Z]* ]]; }

stop_cluster() {
  local daemon
  for daemon in $(tac "$1/daemons"); do
    kill "$daemon" || true
    eventually has_ended "$daemon"
  done
}
