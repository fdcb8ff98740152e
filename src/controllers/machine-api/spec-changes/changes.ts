import type { HasChange, SpecChange } from '../../../platforms/platform';
import type { Switches } from '../../../versions/profile';
import type { Switch } from '../../../versions/switch';
import * as switches from './switches';

const SWITCH_OF: Record<SpecChange, Switch<boolean>> = {
  namesUserData: switches.NAMES_USER_DATA,
  checksPartition: switches.CHECKS_PARTITION,
  checksReservation: switches.CHECKS_RESERVATION,
  warnsOfUnusedReferences: switches.WARNS_OF_UNUSED_REFERENCES,
  checksMarketType: switches.CHECKS_MARKET_TYPE,
  refusesReservedSpot: switches.REFUSES_RESERVED_SPOT,
  checksCpuOptions: switches.CHECKS_CPU_OPTIONS,
  checksThroughput: switches.CHECKS_THROUGHPUT,
  readsMarketType: switches.READS_MARKET_TYPE,
  launchesBareSpot: switches.LAUNCHES_BARE_SPOT,
  takesHyperdisk: switches.TAKES_HYPERDISK,
  takesGcpSpot: switches.TAKES_GCP_SPOT,
  imagesBootDiskOnly: switches.IMAGES_BOOT_DISK_ONLY,
  defaultsAzureMarketplace: switches.DEFAULTS_AZURE_MARKETPLACE,
  keepsConfidentialGallery: switches.KEEPS_CONFIDENTIAL_GALLERY,
};

/** The clouds' folders lie below the switches, and ask for them through this. */
export function changesIn(release: Switches): HasChange {
  return (change): boolean => release.switchValue(SWITCH_OF[change]);
}
