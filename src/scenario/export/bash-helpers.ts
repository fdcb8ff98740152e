import { quoted } from '../../shell/typing';

// What an exported script needs to do on a real cluster as the run did. It must also suit the bash 3.2 of macOS.

export const SHELLS = `# Each shell has its own copy of the files and of your kubeconfig, so "oc project" moves no other, nor yours.
playground_dir=$(mktemp -d)
trap 'kill $(jobs -p) 2>/dev/null || true; rm -rf "$playground_dir"' EXIT
oc config view --raw --flatten > "$playground_dir/kubeconfig"
mkdir "$playground_dir/files" && cd "$playground_dir/files"
own_kubeconfig() {
  local copy
  copy=$(mktemp "$playground_dir/kubeconfig.XXXXXX")
  cp "\${KUBECONFIG:-$playground_dir/kubeconfig}" "$copy"
  export KUBECONFIG=$copy
}
new_shell() {
  cd "$(mktemp -d "$playground_dir/shell.XXXXXX")" && cp -R "$playground_dir/files/." .
  KUBECONFIG=
  own_kubeconfig
  oc config set-context --current --namespace="$1" >/dev/null
}`;

export const SETTLE = `# settle [SECONDS]: waits until no machine is on its way in or out, and none has changed for quiet_seconds.
machine_states() {
  local kinds kind columns type
  kinds=$(oc api-resources -o name 2>/dev/null) || [[ -n $kinds ]] || return 1
  for kind in $kinds; do
    case $kind in
      machines.machine.openshift.io | machines.cluster.x-k8s.io) columns='PHASE:.status.phase' ;;
      nodepools.hypershift.openshift.io)
        columns='WANTED:.spec.replicas,READY:.status.replicas'
        for type in Version Config PlatformMachineTemplate; do
          columns="$columns,$type:.status.conditions[?(@.type==\\"Updating$type\\")].status"
        done ;;
      *) continue ;;
    esac
    oc get "$kind" -A --no-headers -o "custom-columns=NAME:.metadata.name,$columns" 2>/dev/null || return 1
  done
}
settle() {
  local limit=\${1:-$settle_seconds} waited=0 quiet=0 before=unknown now busy
  while :; do
    if now=$(machine_states); then
      busy=$(echo "$now" | awk '$2 ~ /^(Pending|Provisioning|Provisioned|Deleting)$/ || / True/ || ($2 ~ /^[0-9]+$/ && $2 != $3 + 0)')
    else busy='The cluster did not answer.'; fi
    if [[ -z $busy && $now == "$before" ]]; then quiet=$((quiet + 5)); else quiet=0; fi
    before=$now
    ((quiet < quiet_seconds && waited < limit)) || break
    sleep 5
    waited=$((waited + 5))
  done
  [[ -z $busy ]] || printf 'Still at work after %s seconds:\\n%s\\n' "$limit" "$busy" >&2
}`;

/** `words` are what followed `sim`. */
export function simFunction(manifests: readonly { words: string; file: string }[]): string {
  return `# A real cluster can be waited for, and given the manifests that the run made. It has none of the other sim commands.
sim() {
  case $* in
    settle*) settle "\${2-}" ;;
${manifests.map(({ words, file }) => `    ${quoted(words)}) cat "$playground_dir/${file}" ;;\n`).join('')}    new*) echo "The run made no manifests for: sim $*" >&2 && return 1 ;;
    *) echo "Skipped: sim $*" >&2 ;;
  esac
}`;
}

export const WATCH = `# A watch ends once the cluster has settled, or at its --timeout, where a real one would wait for Ctrl-C.
oc() {
  case " $* " in *' get '*' -w '* | *' get '*' --watch'*) ;; *) command oc "$@"; return ;; esac
  case $* in *timeout*) command oc "\${@/#--timeout/--request-timeout}"; return ;; esac
  command oc "$@" &
  settle
  kill $! 2>/dev/null || true
}`;

export const ATTEMPT = `# Runs the function "commands" up to its first failure, and goes on with the variables that it set.
attempt() {
  set +e -E
  trap 'case \${FUNCNAME[0]} in attempt) ;; *) return 1 ;; esac' ERR
  commands
  trap - ERR
  set -e +E
}`;

export const EXPECTATION = `# expectation NAME within|throughout SECONDS: tests the function "probe" every five seconds.
expectation() {
  local end=$((SECONDS + $3)) verdict output status
  while :; do
    # As the condition of an "if", a probe would go on after a failed command.
    set +e
    output=$(set -e; own_kubeconfig; probe)
    status=$?
    set -e
    output=\${output#"\${output%%[![:space:]]*}"}
    output=\${output%"\${output##*[![:space:]]}"}
    verdict=BROKE
    if ((status == 0)) && [[ -z \${equals+set} || $output == "$equals" ]] && [[ -z \${matches+set} || $output =~ $matches ]]; then
      verdict=held
    fi
    case $2-$verdict in within-held | throughout-BROKE) break ;; esac
    ((SECONDS < end)) || break
    sleep 5
  done
  printf '%s: %s\\n' "$verdict" "$1"
  [[ $verdict == held ]] || { printf '%s\\n' "$output"; broken=1; }
}`;

export const BESIDE = `step_begins() { echo "$SECONDS" > "$playground_dir/step" && mv "$playground_dir/step" "$playground_dir/step-$1"; }
# after_step_began STEP SECONDS
after_step_began() {
  until [[ -e $playground_dir/step-$1 ]] && ((SECONDS >= $(<"$playground_dir/step-$1") + $2)); do sleep 1; done
}`;
