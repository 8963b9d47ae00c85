// Gives Jest the same text imports that the build has.
module.exports = { process: (text) => ({ code: `export default ${JSON.stringify(text)};` }) };
