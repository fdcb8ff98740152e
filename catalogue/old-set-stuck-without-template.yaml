format: 1
title: An old MachineSet never shrinks once its template is gone
summary: A tool removes the old machine template with the upgrade, and the old Machines stay for ever.
category: bug
tickets: [kubernetes-sigs/cluster-api#10913]
components: [Cluster API]
about: |
  A MachineSet fetched its templates first, and gave up if one was not found. So it could not even delete a Machine.
cluster: cluster-api
settle: 1m
steps:
  - setup: true
    run: |
      sim new machinedeployment web --replicas 1 | oc create -f -
      sleep 4m
      MACHINE=$(oc get machine -o name | head -1)
      sim new machinedeployment large --instance-type m6i.2xlarge |
        yq 'select(.kind == "AWSMachineTemplate")' | oc create -f -
  - say: A rollout starts, and the old template is deleted.
    run: |
      oc patch machinedeployment web --type merge -p '{"spec":{"template":{"spec":{"infrastructureRef":{"name":"large"}}}}}'
      oc delete awsmachinetemplate web
  - name: the old machine goes
    expect: oc get $MACHINE --ignore-not-found -o name
    equals: ""
    within: 6m
variants:
  before:
    title: Cluster API 1.7.4
    versions: { capi: "1.7.4" }
    breaks: [the old machine goes]
  after:
    title: Cluster API 1.7.5
    versions: { capi: "1.7.5" }
