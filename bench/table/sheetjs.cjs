// Reads a workbook's first sheet with SheetJS, in its leanest mode, and counts the rows.
const xlsx = require("xlsx");

const workbook = xlsx.readFile(process.argv[2], { dense: true, cellText: false, cellHTML: false });
const rows = xlsx.utils.sheet_to_json(workbook.Sheets[workbook.SheetNames[0]], { header: 1 });
console.log(`${rows.length} rows`);
