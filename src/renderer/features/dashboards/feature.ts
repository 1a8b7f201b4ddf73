import { type Feature, lazyNamed } from '../feature.ts';
import { ownDashboards } from '../spending/is-spending.ts';

export const dashboards: Feature = {
  screens: { dashboards: lazyNamed(() => import('./dashboards-screen.tsx'), 'DashboardsScreen') },
  tabs: [
    { screen: 'dashboards', label: 'Dashboards', shows: (pipeline) => ownDashboards(pipeline).length > 0 },
  ],
};
