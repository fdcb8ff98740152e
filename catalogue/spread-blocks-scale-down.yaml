format: 1
title: A spread by hostname blocks scale-down
summary: Nearly empty Nodes stay, because their pods have a topology spread constraint with DoNotSchedule.
about: |
  The Node whose removal was simulated stayed as an empty domain, so moving its pods always broke the skew.
category: bug
components: [Autoscaler, Cluster API]
tickets: [kubernetes/autoscaler#8164]
cluster: cluster-api
timing: { launch: 5s, boot: 20s }
settle: 1s
env: { SIZE: cluster.x-k8s.io/cluster-api-autoscaler-node-group }
steps:
  - run: |
      sim new machinedeployment web --replicas 2 --instance-type r5.large | oc create -f -
      oc annotate machinedeployment web $SIZE-min-size=1 $SIZE-max-size=2
      sleep 1m
      sim new workload app -n default --cpu 100m --replicas 2 |
        yq '.spec.template.spec.nodeSelector = {"node.kubernetes.io/instance-type": "r5.large"} |
          .spec.template.spec.topologySpreadConstraints = [{"maxSkew": 1, "topologyKey": "kubernetes.io/hostname", "whenUnsatisfiable": "DoNotSchedule", "labelSelector": {"matchLabels": {"app": "app"}}}]' | oc create -f -
      sim autoscaler --scale-down-unneeded-time=20s
  - name: web shrinks
    expect: oc get machinedeployment web -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 2m
variants:
  before:
    versions: { autoscaler: "1.32.0" }
    breaks: [web shrinks]
  after:
    versions: { autoscaler: "1.34.0" }
