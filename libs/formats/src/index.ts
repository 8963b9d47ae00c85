export * from './format.js';
export * from './sample-packer.js';
export { readUpload } from './upload/read-upload.js';
export { ZIP_LIMITS } from './upload/zip.js';
export { generateDemoExport, type DemoOptions } from './demo/demo-export.js';
export { isHealthAutoExport, readHealthAutoExport } from './health-auto-export/health-auto-export.js';
