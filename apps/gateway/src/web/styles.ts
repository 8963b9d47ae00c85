import runs from '../console/runs/runs.css';
import charts from './charts/charts.css';
import frame from './frame/frame.css';
import parts from './frame/parts.css';
import journal from './journal/journal.css';
import today from './today/today.css';

/** What the signed-in pages add to the one stylesheet. */
export const WEB_STYLES = [frame, parts, charts, today, journal, runs].join('');
