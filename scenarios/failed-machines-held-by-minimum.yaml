format: 1
title: A minimum of 1 keeps both Failed machines
summary: With a minimum of 1 and no healthy machine, even 4.22 never removes the machines that failed.
about: |
  The autoscaler asks for all of a group's failed machines to be removed in one call.
  The provider refuses any call that would take the group below its minimum, and removes none.
  So the set stays at 2, above its minimum, and counts as unhealthy for good.
category: bug
components: [Autoscaler, Machine API]
cluster: openshift
settle: 1m
env: { MIN: "1" }
files:
  autoscaler.yaml: |
    apiVersion: autoscaling.openshift.io/v1
    kind: ClusterAutoscaler
    metadata:
      name: default
    spec:
      scaleDown:
        enabled: true
    ---
    apiVersion: autoscaling.openshift.io/v1beta1
    kind: MachineAutoscaler
    metadata:
      name: badtype
    spec:
      minReplicas: MIN
      maxReplicas: 2
      scaleTargetRef:
        apiVersion: machine.openshift.io/v1beta1
        kind: MachineSet
        name: demo-badtype
  job.yaml: |
    apiVersion: batch/v1
    kind: Job
    metadata:
      name: load
    spec:
      parallelism: 10
      completions: 10
      template:
        spec:
          restartPolicy: Never
          containers:
            - name: work
              image: busybox
              command: [sleep, "86400"]
              resources:
                requests: { cpu: 1500m, memory: 1Gi }
steps:
  - run: |
      oc get machineset demo-worker-us-east-2a -oyaml>ms1.yaml
      sed -i 's/demo-worker-us-east-2a/demo-badtype/; s/replicas: 1/replicas: 0/; s/m6i.xlarge/invalid/' ms1.yaml
      oc create -f ms1.yaml
    setup: true
    say: The set `demo-badtype` has 0 replicas, and an instance type that does not exist.
  - run: sed "s/MIN/$MIN/" autoscaler.yaml | oc create -f -; sleep 30s
    say: The autoscaler gets its bounds. A minimum only limits scale-down, so the set stays at 0.
  - run: oc create -f job.yaml
    say: Six pods do not fit, so the autoscaler asks for two machines. Both will fail.
    predict:
      question: Both Machines fail. Does the set come down again?
      choices:
        - { text: "Yes, to its minimum", ifHeld: the set comes down to its minimum }
        - { text: "No, it stays at 2", ifBroken: the set comes down to its minimum }
      because: Unregistered instances are removed as far as the minimum allows. Create errors are removed all together or not at all.
  - name: the set grows to 2
    expect: oc get machineset demo-badtype -o jsonpath={.spec.replicas}
    equals: "2"
    within: 1m
  - name: the set comes down to its minimum
    expect: test "$(oc get machineset demo-badtype -o jsonpath={.spec.replicas})" = "$(oc get machineautoscaler badtype -o jsonpath={.spec.minReplicas})"
    within: 18m
tasks:
  - text: Lower the minimum to 0
    only: ["4.22", "4.14"]
    changed: machineautoscaler/badtype
    to: { spec: { minReplicas: 0 } }
    solution: oc patch machineautoscaler badtype --type=merge -p '{"spec":{"minReplicas":0}}'
  - { text: Compare with 4.14, variant: "4.14" }
variants:
  "4.22":
    title: "4.22"
    versions: { openshift: "4.22" }
    breaks: [the set comes down to its minimum]
  "4.14":
    title: "4.14"
    about: The Machines count as unregistered, and one is removed after 15 minutes.
    versions: { openshift: "4.14" }
  minimum-zero:
    title: 4.22 with a minimum of 0
    kind: workaround
    versions: { openshift: "4.22" }
    env: { MIN: "0" }
