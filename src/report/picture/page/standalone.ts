// Starts the page of an HTML file, from the data in that file.
import type { Embedded, View } from "../page-data";
import { Page } from "./page";

const { plain, withClocks = plain }: Embedded = JSON.parse(document.getElementById("data")?.textContent ?? "");
const request = ({ clocks }: View): void => page.show(clocks ? withClocks : plain);
const view = { clocks: document.body.hasAttribute("data-clocks") };
const page: Page = new Page({ request }, view);
request(view);
