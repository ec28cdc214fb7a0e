"use strict";(()=>{var m=class{centre=[0,0];scale=1;#t=[1,1];#e=[0,0];#i=!0;constructor(e,n){this.svg=e,this.moved=n,this.watcher=new ResizeObserver(()=>this.#s()),this.watcher.observe(
e)}get frame(){let[e,n]=this.centre,[s,i]=this.#e.map(o=>o/2/this.scale);return[e-s,n-i,e+s,n+i]}get ready(){return this.#e[0]>0}lookAt(e){e[0]===this.#t[0]&&e[1]===
this.#t[1]||(this.#t=e,this.fit())}fit(){this.centre=[this.#t[0]/2,this.#t[1]/2],this.scale=this.#o,this.#n(!0)}zoom(e,n=this.centre){let s=this.#o/4,i=Math.max(
s,Math.min(Math.max(4e3,s*8),this.scale*e)),o=this.scale/i;this.centre=[n[0]+(this.centre[0]-n[0])*o,n[1]+(this.centre[1]-n[1])*o],this.scale=i,this.#n(!1)}bring(e,n){
this.centre=[this.centre[0]+e[0]-n[0],this.centre[1]+e[1]-n[1]],this.#n(!1)}pointOf({clientX:e,clientY:n},s=this.svg.getBoundingClientRect()){let[i,o,f,u]=this.
frame;return[i+(e-s.left)/s.width*(f-i),u-(n-s.top)/s.height*(u-o)]}get#o(){let[e,n]=this.#e.map(s=>Math.max(s-56,28));return Math.min(e/this.#t[0],n/this.#t[1])}#s(){
let{width:e,height:n}=this.svg.getBoundingClientRect();!e||!n||(this.#e=[e,n],this.#i?this.fit():this.#n(!1))}#n(e){if(this.#i=e,!this.ready)return;let[n,s,i,o]=this.
frame;this.svg.setAttribute("viewBox",`${n} ${-o} ${i-n} ${o-s}`),this.moved()}};var M="http://www.w3.org/2000/svg",g=new WeakMap;function d(t,e){for(e.forEach((n,s)=>{if(n===null)return;let i=t.childNodes[s],o=typeof n=="string"?y(i,n):C(i,
n,t);i?o!==i&&i.replaceWith(o):t.append(o)});t.childNodes.length>e.length;)t.lastChild?.remove()}function b(t){let e=g.get(t)??{};x(t)&&(t instanceof HTMLInputElement&&
t.type==="checkbox"?t.checked="checked"in e:"value"in e&&t.value!==e.value&&(t.value=e.value))}function x(t){return t instanceof HTMLInputElement||t instanceof HTMLSelectElement||
t instanceof HTMLTextAreaElement}function r(t,e){return t.querySelector(e)}function y(t,e){return t instanceof Text?(t.data!==e&&(t.data=e),t):new Text(e)}function C(t,[
e,n,...s],i){let o=t instanceof Element&&t.localName===e?t:I(e,i),f=g.get(o)??{},u=x(o)&&o.matches("input:focus, textarea:focus")&&o.value!==f.value;for(let l in f)
l in n||o.removeAttribute(l);for(let l in n)n[l]!==f[l]&&o.setAttribute(l,n[l]);return g.set(o,n),d(o,s),u||b(o),o}function I(t,e){return t==="svg"||e.namespaceURI===
M?document.createElementNS(M,t):document.createElement(t)}var T=3,E=1.4,h=document.body,{size:z,plain:v,views:A}=JSON.parse(r(h,"#ss-data").textContent),a=r(h,".ss-table"),[w,S]=["shooter","order"].map(t=>r(h,`select[n\
ame="${t}"]`)),c=new m(a,()=>{});function p(){let t=A.find(e=>e.shooter===w.value&&(!e.order||e.order===S.value));for(let e in v){let n=r(h,`[data-part="${e}"]`);
d(n,[v[e]]),d(n,[t?.parts[e]??null])}L(null)}function L(t){r(h,"[aria-current]")?.removeAttribute("aria-current"),t?.setAttribute("aria-current","true"),t?.scrollIntoView(
{block:"nearest"})}function O(t){let e=r(h,`[data-target="${CSS.escape(t)}"]`);if(e&&!e.hasAttribute("aria-current"))return L(e);A.some(n=>n.shooter===t)&&(w.value=
t,p())}function $(t){let e=t.target instanceof Element&&t.target.closest("[data-name]")?.getAttribute("data-name"),n=c.pointOf(t),s=!1;a.setPointerCapture(t.pointerId),
a.onpointermove=i=>{s||=Math.hypot(i.clientX-t.clientX,i.clientY-t.clientY)>=T,s&&i.buttons&&i.pointerId===t.pointerId&&c.bring(n,c.pointOf(i))},a.onpointerup=()=>{
a.onpointermove=a.onpointerup=null,e&&!s&&O(e)}}function N(t){t.preventDefault();let e=Math.max(-120,Math.min(120,t.deltaY*(t.deltaMode?33:1)));c.zoom(Math.exp(
-e*(t.ctrlKey?.006:.002)),c.pointOf(t))}var k={zoom_in:()=>c.zoom(E),zoom_out:()=>c.zoom(1/E),fit:()=>c.fit()};for(let[t,e]of Object.entries(k))r(h,`[data-send=\
"${t}"]`).addEventListener("click",e);for(let t of[w,S])t.addEventListener("change",p);a.addEventListener("pointerdown",$);a.addEventListener("wheel",N,{passive:!1});
addEventListener("pageshow",p);for(let t in v)r(h,`[data-part="${t}"]`).replaceChildren();c.lookAt(z);p();})();
