/**
 * Sends letters in the page's stead. Under `file:`, Chromium lets no worker load the page's blobs.
 * But a worker made from a `data:` URL shares its origin with those that it starts, such as this one.
 */

import { type Address, Sender } from "./mailbox";

declare function postMessage(address: Address, transfer: [MessagePort]): void;

const sender = new Sender();
const { port1, port2: forThePage } = new MessageChannel();
port1.onmessage = ({ data }) => sender.send(data);
onmessage = () => sender.noteRead();
postMessage(sender.address, [forThePage]);
