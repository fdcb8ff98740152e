format: 1
title: Failed machines are never scaled down
summary: The autoscaler grows a set whose machines cannot start, then keeps the Failed machines for ever.
about: |
  A MachineSet with an invalid instance type is autoscaled from 0 to 2, and both Machines fail.
  The autoscaler should take them away once `maxNodeProvisionTime`, 15 minutes, has passed, as it did in 4.14.
  The rebase to autoscaler 1.28 brought two separate faults, and either one is enough to stop that.
category: bug
components: [Autoscaler, Machine API]
cluster: openshift
settle: 28m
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
      minReplicas: 0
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
    say: A working set is copied as `demo-badtype`, with 0 replicas and an instance type that does not exist. Its capacity annotations come along.
  - run: oc create -f autoscaler.yaml; sleep 30s
    say: The autoscaler may now size `demo-badtype` from 0 to 2.
  - run: oc create -f job.yaml
    say: A Job asks for ten pods. Four fit the three workers, and six must wait.
  - name: the set grows to 2
    expect: oc get machineset demo-badtype -o jsonpath={.spec.replicas}
    equals: "2"
    within: 1m
  - name: both machines fail
    expect: oc get machine -l machine.openshift.io/cluster-api-machineset=demo-badtype -o jsonpath={.items[*].status.phase}
    equals: Failed Failed
    within: 10s
  - run: oc get machine
    say: The cloud refuses the instance type, so both Machines are Failed and will never have a Node.
    predict:
      question: The autoscaler allows a new machine 15 minutes. What becomes of the two Failed ones?
      choices:
        - { text: The set goes back to 0, ifHeld: the set is scaled down }
        - { text: They stay for ever, ifBroken: the set is scaled down }
        - { text: The MachineSet replaces them }
      because: A MachineSet counts Failed Machines as replicas, and scale-down looks only at Nodes. They go only if the autoscaler sees them as unregistered or as create errors.
  - name: the set is scaled down
    expect: oc get machineset demo-badtype -o jsonpath={.spec.replicas}
    equals: "0"
    within: 15m30s
  - run: sleep 87m; oc get machine
    say: An hour and a half passes. Watch whether the first two Failed Machines stay, or give way to new attempts.
  - name: no Failed machine is kept
    expect: sim check failed-machines-held
tasks:
  - { text: See what 4.14 did, variant: "4.14" }
  - { text: Give the nightly both fixes, variant: both-fixes }
  - text: Ask why `demo-badtype` is as it is, in the Why panel or with `sim why`
    askedWhy: machineset/demo-badtype
    solution: sim why machineset/demo-badtype
variants:
  reported:
    title: 4.15 nightly, as reported
    about: The nightly of 2023-11-16 has both faults. An instance with no status is never unregistered, and a group with no options is skipped.
    versions: { openshift: 4.15.0-0.nightly-2023-11-16-173006 }
    breaks: [the set is scaled down, no Failed machine is kept]
  "4.14":
    title: "4.14"
    about: Any instance without a Node is unregistered, and is removed after 15 minutes.
    versions: { openshift: "4.14" }
  "4.15":
    title: Last 4.15, options fix only
    about: 4.15 received only the fix for missing options. The other fault is enough to keep it broken.
    versions: { openshift: "4.15" }
    breaks: [the set is scaled down, no Failed machine is kept]
  status-fix:
    title: Nightly, status fix only
    kind: hypothetical
    about: The Machines now count as unregistered, which uncovers the second fault. The group is skipped for having no options.
    versions: { openshift: 4.15.0-0.nightly-2023-11-16-173006 }
    switches: { absentStatusIsUnregistered: true }
    breaks: [the set is scaled down, no Failed machine is kept]
  both-fixes:
    title: Nightly, both fixes
    kind: hypothetical
    about: With both fixes, 4.15 behaves as 4.14 did.
    versions: { openshift: 4.15.0-0.nightly-2023-11-16-173006 }
    switches: { absentStatusIsUnregistered: true, toleratesMissingOptions: true }
  "4.22":
    title: "4.22"
    about: The provider reports a Failed Machine as a create error, so the next scan removes it.
    versions: { openshift: "4.22" }
