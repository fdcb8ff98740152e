export * from '../../explore/jobs';
