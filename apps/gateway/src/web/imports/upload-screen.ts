import type { View } from '../../pages/view.js';
import { screen, type Screen } from '../frame/screen.js';
import uploadPage from './upload.eta';

const MAKERS: Record<string, string[]> = {
  WHOOP: [
    'In the WHOOP app, open More, App Settings, then Data Export.',
    'Ask for an export. A link to it comes by email.',
    'Choose the zip here. Your journal comes with it.',
  ],
  'Apple Health': [
    'On your iPhone, open Health and tap your picture.',
    'Tap Export All Health Data, and save the file.',
    'Choose export.zip here. A large one takes a few minutes.',
  ],
  Oura: [
    'Sign in to Oura’s Membership Hub, and choose Export data.',
    'Download the export once it is ready.',
    'Choose the zip here. A CSV from Oura’s Trends works too.',
  ],
  Garmin: [
    'On Garmin’s account page, choose Export Your Data.',
    'A link to the export comes by email.',
    'Choose the zip here. FIT files from any maker’s device work too.',
  ],
  Fitbit: [
    'Open Google Takeout, and tick only Fitbit.',
    'Create the export as a zip, and download it.',
    'Choose the whole zip here, rather than single files from it.',
  ],
};

/** The upload form with each maker's steps. It is also the home page until there is any data. */
export function uploadScreen(options: Screen): View {
  return screen(uploadPage, {
    lead: 'Bring in your wearable’s history. Keely works out your normals, Recovery and Load from it.',
    ...options,
    scripts: ['upload.js'],
    data: { makers: MAKERS },
  });
}
