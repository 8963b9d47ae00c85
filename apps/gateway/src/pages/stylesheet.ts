import consent from '../consent/consent.css';
import developer from '../console/console.css';
import charts from '../web/charts/charts.css';
import connections from '../web/connections/connections.css';
import frame from '../web/frame/frame.css';
import parts from '../web/frame/parts.css';
import imports from '../web/imports/imports.css';
import journal from '../web/journal/journal.css';
import settings from '../web/settings/settings.css';
import today from '../web/today/today.css';
import base from './styles/base.css';
import controls from './styles/controls.css';
import labels from './styles/labels.css';

const SHARED = [base, labels, controls, frame, parts, charts];
const FEATURES = [connections, consent, developer, imports, journal, settings, today];

/** The one stylesheet that every page links to. */
export const STYLESHEET = [...SHARED, ...FEATURES].join('');
