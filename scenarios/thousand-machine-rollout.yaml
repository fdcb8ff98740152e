format: 1
title: A thousand machines
summary: Fifty deployments of twenty machines are created, and then all roll to a new version at once.
category: fleet
components: [Cluster API]
about: |
  Each deployment replaces a quarter of its machines at a time. The run takes a while to compute, and plays as it
  goes. Zoom in on the stage to follow one deployment. With so many rollouts, one meets a known race, and reads as
  complete too early.
cluster: cluster-api
settle: 2h
steps:
  - say: Fifty deployments ask for twenty machines each.
    run: |
      sim new machinedeployment pool-00 --replicas 20 > pool.yaml
      for n in $(seq -w 1 50); do sed "s/pool-00/pool-$n/" pool.yaml; echo ---; done | oc create -f -
      sim settle
  - say: Every deployment gets a new Kubernetes version, with a surge of 25%.
    run: |
      oc patch $(oc get machinedeployments -o name) --type=merge -p '
        spec:
          rollout: { strategy: { rollingUpdate: { maxSurge: 25% } } }
          template: { spec: { version: v1.36.1 } }'
      sim settle
  - name: a thousand machines run the new version
    expect: oc get nodes --no-headers | grep -c ' Ready .*v1.36.1'
    equals: "1000"
  - name: no deployment passed its surge
    expect: sim check surge-exceeded
