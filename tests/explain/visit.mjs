// Opens a report in Chromium, hovers over its pictures, and prints what it saw as JSON.
// Usage: node visit.mjs PAGE.html [SCREENSHOT.png [WIDTH]]

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const [file, screenshot, width = "1100"] = process.argv.slice(2);
const address = pathToFileURL(file).href;
const executablePath = execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
const browser = await chromium.launch({ executablePath });
const page = await browser.newPage({ viewport: { width: Number(width), height: 900 } });

const seen = { errors: [], requests: [], tips: {} };
page.on("console", (message) => seen.errors.push(message.text()));
page.on("pageerror", (error) => seen.errors.push(error.message));
page.on("request", (request) => request.url() === address || seen.requests.push(request.url()));
await page.goto(address);
await page.waitForSelector("svg");
if (screenshot) await page.screenshot({ path: screenshot, fullPage: true });

for (const [name, selector] of Object.entries({ timeline: ".timeline .hover", traffic: ".traffic .hover", chart: ".chart circle" })) {
  const target = page.locator(selector).first();
  if (await target.count()) {
    const box = await target.boundingBox();
    await target.hover({ position: { x: 0.4 * box.width, y: 0.3 * box.height } });
    seen.tips[name] = await page.locator("#tip:visible").textContent();
  }
}
seen.text = await page.locator("main").innerText();
seen.bold = await page.locator("b").count();

await page.setViewportSize({ width: 375, height: 700 });
await page.reload();
await page.waitForSelector("svg");
seen.overflowsPhone = await page.locator("html").evaluate((root) => root.scrollWidth > root.clientWidth);

await browser.close();
console.log(JSON.stringify(seen));
