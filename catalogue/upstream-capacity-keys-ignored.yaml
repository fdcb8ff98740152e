format: 1
title: A MachineSet's upstream capacity annotations are ignored
summary: An empty set does not grow for a GPU that its capacity.cluster-autoscaler.kubernetes.io annotations declare.
about: |
  OpenShift's autoscaler read only the `machine.openshift.io` capacity annotations.
category: bug
components: [Autoscaler, Machine API]
cluster: openshift
timing: { launch: 5s, boot: 20s }
settle: 1s
steps:
  - run: |
      sim new machineset gpu --replicas 0 --instance-type m6i.4xlarge | oc create -f -
      sleep 5s
      sim new autoscaler gpu --min 0 --max 2 | oc apply -f -
      oc annotate machineset gpu --overwrite capacity.cluster-autoscaler.kubernetes.io/gpu-count=1 \
        capacity.cluster-autoscaler.kubernetes.io/gpu-type=example.com/gpu
      sim new workload app -n default --cpu 1 |
        yq '.spec.template.spec.containers[0].resources.limits["example.com/gpu"] = 1' | oc create -f -
  - name: gpu grows
    expect: oc get machineset gpu -o jsonpath='{.spec.replicas}'
    equals: "1"
    within: 1m
variants:
  before:
    versions: { openshift: "4.18" }
    breaks: [gpu grows]
  after:
    versions: { openshift: "4.19" }
