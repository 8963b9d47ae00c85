import { execFileSync } from 'node:child_process';

const WALK = `
import sys, time, zipfile, xml.etree.ElementTree as tree
path = zipfile.ZipFile(sys.argv[1]).extract('apple_health_export/export.xml', sys.argv[2])
began = time.process_time()
for _, element in tree.iterparse(path):
    element.clear()
print(time.process_time() - began)
`;

/** The CPU time that Python takes just to walk an Apple export's XML, which is first unzipped into `folder`. */
export function iterparseSeconds(zip: string, folder: string): number {
  return Number(execFileSync('python3', ['-c', WALK, zip, folder]).toString());
}
