format: 1
title: A sold-out group blocks the fallback
summary: Machines that never get an instance count as on their way for ever, so the second-choice group never grows.
about: |
  The priority expander prefers a group whose instance type is sold out.
  Its Machines never get a provider ID, and autoscaler 1.26 does not list such Machines at all.
  Nothing can time them out, so the waiting pods seem taken care of.
category: bug
components: [Autoscaler, Cluster API]
tickets: [autoscaler issue 5417]
cluster: cluster-api
settle: 5m
files:
  groups.yaml: |
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: preferred
    spec:
      template:
        spec: { instanceType: m5.xlarge }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata:
      name: preferred
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
        capacity.cluster-autoscaler.kubernetes.io/cpu: "4"
        capacity.cluster-autoscaler.kubernetes.io/memory: 16Gi
    spec:
      clusterName: demo
      replicas: 0
      selector:
        matchLabels: { pool: preferred }
      template:
        metadata:
          labels: { pool: preferred }
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: preferred
    ---
    apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
    kind: AWSMachineTemplate
    metadata:
      name: fallback
    spec:
      template:
        spec: { instanceType: m6i.xlarge }
    ---
    apiVersion: cluster.x-k8s.io/v1beta1
    kind: MachineDeployment
    metadata:
      name: fallback
      annotations:
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-min-size: "0"
        cluster.x-k8s.io/cluster-api-autoscaler-node-group-max-size: "3"
        capacity.cluster-autoscaler.kubernetes.io/cpu: "4"
        capacity.cluster-autoscaler.kubernetes.io/memory: 16Gi
    spec:
      clusterName: demo
      replicas: 0
      selector:
        matchLabels: { pool: fallback }
      template:
        metadata:
          labels: { pool: fallback }
        spec:
          clusterName: demo
          bootstrap: { dataSecretName: worker }
          infrastructureRef:
            apiVersion: infrastructure.cluster.x-k8s.io/v1beta2
            kind: AWSMachineTemplate
            name: fallback
    ---
    apiVersion: v1
    kind: ConfigMap
    metadata:
      name: cluster-autoscaler-priority-expander
      namespace: kube-system
    data:
      priorities: |
        20: [".*preferred"]
        10: [".*fallback"]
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
                requests: { cpu: 1500m, memory: 1Gi }
steps:
  - run: oc create -f groups.yaml; sim autoscaler --expander=priority; sleep 30s
    setup: true
    say: Two empty groups can grow. The autoscaler is told to try `preferred` first.
  - run: sim fail launch --instance-type m5.xlarge --reason capacity; oc create -f web.yaml
    say: The cloud runs out of the preferred type, and four pods arrive.
    predict:
      question: No machine of `preferred` can start. Does `fallback` ever grow?
      choices:
        - { text: "Yes, after 15 minutes", ifHeld: the fallback grows }
        - { text: Never, ifBroken: the fallback grows }
      because: The pods count as handled until the autoscaler gives up on the machines, and it can give up only on machines that the provider lists.
  - name: the preferred group is tried
    expect: oc get machinedeployment preferred -o jsonpath={.spec.replicas}
    equals: "2"
    within: 1m
  - name: the fallback grows
    expect: oc get machinedeployment fallback -o jsonpath={.spec.replicas}
    equals: "2"
    within: 20m
tasks:
  - { text: Try the release with the fix, variant: fixed }
variants:
  reported:
    title: Autoscaler 1.26
    versions: { autoscaler: "1.26" }
    breaks: [the fallback grows]
  fixed:
    title: Autoscaler 1.27
    about: A Machine with no provider ID is listed under a made-up one, so it times out and is removed.
    versions: { autoscaler: "1.27" }
