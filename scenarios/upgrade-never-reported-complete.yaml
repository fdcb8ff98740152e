format: 1
title: A finished upgrade is never reported
summary: Every machine has been replaced, but the NodePool checks a stale copy of the status and says Updating for ever.
category: bug
tickets: [hypershift pull request 8821]
components: [HyperShift, Cluster API]
about: |
  HyperShift's first fix for rollouts that were reported complete too early checked the MachineDeployment's counts
  against a copy in its conversion-data annotation. That copy is taken when the object itself is written, as happens at
  the start of a rollout, and a status write leaves it alone. So it still shows the old counts when the rollout is over.
  The second fix reads `status.v1beta2` instead, which every status write refreshes.
cluster: hypershift
steps:
  - setup: true
    run: |
      hypershift create nodepool aws --name workers --cluster-name demo --replicas 2 \
        --release-image quay.io/openshift-release-dev/ocp-release:4.22.1-multi
      sim settle; sleep 30s
    say: The NodePool `workers` has two machines on release 4.22.1.
  - run: |
      oc patch nodepool workers --type=merge \
        -p '{"spec":{"release":{"image":"quay.io/openshift-release-dev/ocp-release:4.22.2-multi"}}}'
    say: Upgrade it to 4.22.2, which replaces both machines.
  - name: both machines are replaced
    expect: oc get machines -n clusters-demo -o jsonpath='{.items[*].spec.version}'
    equals: v4.22.2 v4.22.2
    within: 15m
    predict:
      question: Once both machines are replaced, what does the pool say?
      choices:
        - { text: That it is on 4.22.2, ifHeld: the pool reports the new version }
        - { text: That it is still updating, ifBroken: the pool reports the new version }
      because: The pool finishes only when the counts that it cross-checks agree too, so those must be kept fresh.
  - run: |
      sleep 1m
      oc annotate machinedeployment workers -n clusters-demo example.com/touched=true
    say: Any write to the deployment itself takes a fresh copy.
    only: [touched]
  - name: the pool reports the new version
    expect: oc get nodepool workers -o jsonpath='{.status.version} {.status.conditions[?(@.type=="UpdatingVersion")].status}'
    equals: 4.22.2 False
    within: 20m
    say: The work is done, so the pool should stop saying that it is updating.
variants:
  reported:
    title: First fix
    about: The counts must agree with the copy in the conversion-data annotation.
    switches: { completenessCheck: withConversionData }
    breaks: [the pool reports the new version]
  fixed:
    title: Second fix
    about: The counts must agree with `status.v1beta2`.
  touched:
    title: First fix, and an annotation
    kind: workaround
    about: Annotating the MachineDeployment after the rollout refreshes the copy.
    switches: { completenessCheck: withConversionData }
tasks:
  - text: Free the pool by writing any annotation on its MachineDeployment
    only: [reported]
    changed: machinedeployment/workers
    expect: oc get nodepool workers -o jsonpath='{.status.version}'
    equals: 4.22.2
    solution: oc annotate machinedeployment workers -n clusters-demo example.com/note=hello
  - { text: Switch to the second fix, variant: fixed }
