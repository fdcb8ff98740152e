format: 1
title: Scaling up and down
summary: Pods that fit nowhere bring new machines within seconds. Giving machines back follows other rules.
about: |
  The cluster autoscaler never looks at how busy a Node is, only at what its pods request.
  It adds Nodes when a pod fits nowhere, and removes a Node once the cluster has been able to do without it for ten minutes.
  Either way it only changes the replicas of a MachineSet, whose own controller does the rest.
category: lesson
components: [Autoscaler, Machine API]
cluster: openshift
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
      name: zone-a
    spec:
      minReplicas: 1
      maxReplicas: 4
      scaleTargetRef:
        apiVersion: machine.openshift.io/v1beta1
        kind: MachineSet
        name: demo-worker-us-east-2a
  web.yaml: |
    apiVersion: apps/v1
    kind: Deployment
    metadata:
      name: web
    spec:
      replicas: 4
      selector:
        matchLabels: { app: web }
      template:
        metadata:
          labels: { app: web }
        spec:
          containers:
            - name: web
              image: web
              resources:
                requests: { cpu: 1400m, memory: 1Gi }
steps:
  - run: oc create -f autoscaler.yaml -f web.yaml; sleep 30s
    setup: true
    say: Four pods run on three workers, each with room for two. The autoscaler may size `demo-worker-us-east-2a` from 1 to 4.
  - run: oc scale deployment web --replicas 10
    say: The Deployment grows to ten pods. Four fit nowhere, and wait as Pending.
  - name: machines are added for the waiting pods
    expect: oc get machineset demo-worker-us-east-2a -o jsonpath={.spec.replicas}
    matches: ^[34]$
    within: 30s
    say: The autoscaler packs the waiting pods onto imagined copies of a Node, and finds that it needs two.
  - name: at least ten pods run
    expect: test "$(oc get deployment web -o jsonpath={.status.readyReplicas})" -ge 10
    within: 5m
    say: While the machines boot, it counts their room as given and asks for no more.
  - run: sleep 2m; oc scale deployment web --replicas 6
    say: The load falls to six pods, which leaves the two new Nodes empty.
    predict:
      question: Two Nodes are now empty. When do they go?
      choices:
        - { text: At the next scan, ifBroken: empty Nodes are kept at first }
        - { text: After ten minutes, ifHeld: empty Nodes are kept at first }
        - { text: "Never, until someone scales the set" }
      because: A Node must be unneeded for ten minutes without a break, and nothing is removed within ten minutes of a scale-up.
  - name: empty Nodes are kept at first
    expect: oc get machineset demo-worker-us-east-2a -o jsonpath={.spec.replicas}
    matches: ^[34]$
    throughout: 10m
    say: Each empty Node is now unneeded, and its clock runs. If a pod needed it, the clock would start again.
  - name: the set shrinks to what its pods need
    expect: |
      PODS=$(oc get deployment web -o jsonpath={.spec.replicas})
      MACHINES=$(oc get machineset demo-worker-us-east-2a -o jsonpath={.spec.replicas})
      # A worker holds two pods, and the other sets have two workers.
      test $MACHINES = 1 || test $MACHINES -le $(( (PODS + 1) / 2 - 2 ))
    within: 6m
    say: The autoscaler taints each Node, marks its Machine and lowers the replicas. The MachineSet deletes the marked Machines.
tasks:
  - text: Ask for more pods than the maximum of 4 machines can hold
    expect: oc get events --field-selector reason=NotTriggerScaleUp
    matches: max node group size reached
    solution: oc scale deployment web --replicas 16
  - text: Read the autoscaler's status, in the ConfigMap `cluster-autoscaler-status`
    read: configmap/cluster-autoscaler-status
    solution: oc get configmap cluster-autoscaler-status -o yaml
